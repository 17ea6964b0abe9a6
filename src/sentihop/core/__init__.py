"""What every step shares: errors, records, paths and writing. A change here retrains all."""
