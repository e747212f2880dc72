"""What every app's admin pages share."""
