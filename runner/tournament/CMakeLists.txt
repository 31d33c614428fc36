sensei_folder(tournament sensei_replay sensei_roster sensei_seat Threads::Threads)
