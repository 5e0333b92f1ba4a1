"""The parts of exercise.py, capstone.py, mark.py and the proofs."""
