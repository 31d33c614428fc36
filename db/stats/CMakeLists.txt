sensei_folder(stats sensei_base)
