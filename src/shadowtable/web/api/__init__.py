"""The JSON API. It sends the same commands as the pages, and reads the same seat views."""
