"""What every part needs: errors, settings, progress and safe writing. Every stage depends on it."""
