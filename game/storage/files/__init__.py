"""Reading and writing any file safely."""
