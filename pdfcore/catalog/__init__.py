"""What a document says about itself, one module a job. Each job is a function of the object graph."""
