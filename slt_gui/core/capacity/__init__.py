"""What a class can do on some points: its labelings, shattered subsets, growth and Rademacher complexity."""
