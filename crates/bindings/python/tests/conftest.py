from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[4]

# Arto Inkala's puzzle of 2012, and its solution.
HARDEST = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
CLASH = "55" + "." * 79
