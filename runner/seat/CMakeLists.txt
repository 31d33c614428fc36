sensei_folder(seat sensei_base sensei_headers Threads::Threads)
