// A skeleton, and no bot yet: it knows nothing of this game.
//
// It reads a line and prints a line. Make it read one whole turn's input, and print a valid reply.
#include <iostream>
#include <string>

int main()
{
    for (std::string line; std::getline(std::cin, line);) {
        std::cerr << "read: " << line << '\n'; // the log, which you see beside each replay
        std::cout << 0 << std::endl;           // a reply that is not flushed never arrives
    }
}
