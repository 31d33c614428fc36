sensei_folder(loop sensei_db)
