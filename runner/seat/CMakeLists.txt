sensei_folder(seat sensei_base sensei_headers Threads::Threads)

add_subdirectory(host)
add_dependencies(sensei_seat bot-host)
