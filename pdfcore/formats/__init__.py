"""What arrives around the PDF: Office files, mail, archives, and files inside files. Reading a PDF loads none of it."""
