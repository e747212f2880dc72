"""Reading players fresh from an environment. Nothing here selects a password hash."""
