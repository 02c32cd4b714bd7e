"""What a fight is: plain values, the facts that change them, and the one fold between."""
