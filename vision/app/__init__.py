"""What the product does, as plain data in and out. Every front end only shows it and passes on."""
