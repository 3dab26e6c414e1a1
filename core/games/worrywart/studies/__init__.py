"""What is measured, charted, claimed and printed."""
