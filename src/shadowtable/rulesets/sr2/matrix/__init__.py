"""Decks, nodes, utilities and IC."""
