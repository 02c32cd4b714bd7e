"""Files as people save them, read into checked values. Every fault names its place."""
