"""Contacts, locks and scanners."""
