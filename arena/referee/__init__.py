"""One match between four players: views, clocks, faults and the record."""
