"""What tests and the benchmark share. No test is here."""
