"""Tables and pages made from stored runs."""
