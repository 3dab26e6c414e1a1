"""What users keep and send: links, design files, game records, spreadsheets and printed pages."""
