"""Personas, hosts, hacking, IC and technomancers, and the statuses that a host leaves behind."""
