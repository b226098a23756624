"""What the Discord and Slack adapters have in common."""
