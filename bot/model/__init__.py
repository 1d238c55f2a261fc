"""What is stored: creatures, campaigns, events and settings."""
