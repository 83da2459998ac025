"""Getting past locks and scanners."""
