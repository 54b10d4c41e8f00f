"""What is settled before a race: its level, par, rivals and pace."""
