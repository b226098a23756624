"""Loading bookings from a spreadsheet."""
