"""The pages for pulling, reviewing, releasing and publishing."""
