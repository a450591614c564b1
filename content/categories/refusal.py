class Refusal(Exception):
    """Something that cannot be done, worded for whoever asked. Nothing has been changed."""
