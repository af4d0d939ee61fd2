"""What the screens need from storage. The app package supplies it."""
