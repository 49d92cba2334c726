"""`donka-web`: a client for each guest, with the guest's browser as its display."""
