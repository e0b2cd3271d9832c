"""Each adapter translates one platform's events in and messages out."""
