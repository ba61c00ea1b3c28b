from vision.app.tables import table_view as table_view
