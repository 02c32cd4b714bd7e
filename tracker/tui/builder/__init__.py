"""Before a fight: building an encounter, and keeping the library."""
