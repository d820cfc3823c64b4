"""PDF, PNG and Word documents."""
