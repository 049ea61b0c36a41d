"""Recording a take."""
