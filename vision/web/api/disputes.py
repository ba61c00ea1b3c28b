from vision.app.dispute import verdict_view as verdict_view
