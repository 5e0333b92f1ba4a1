"""The parts of exercise.py and prove_exercise.py."""
