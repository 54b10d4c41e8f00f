// A mouse that keeps its right hand on the wall. Make it cleverer.
//
// Watch it with: mazerace watch --walker mouse.cpp
// Check it with: mazerace tournament mouse.cpp --rule right-hand
// Standard output is for commands, so print your own lines to std::cerr.

#include <cstdlib>
#include <iostream>
#include <string>

void tell(const std::string& command) {
    std::cout << command << std::endl;
}

std::string ask(const std::string& command) {
    tell(command);
    std::string reply;
    if (!std::getline(std::cin, reply)) std::exit(0);
    return reply;
}

// The side is Front, Right, Back or Left.
bool wall(const std::string& side) {
    return ask("wall" + side) == "true";
}

int main() {
    std::cerr << "The maze is " + ask("mazeWidth") + " cells wide.\n";
    int x = 0, y = 0, heading = 0;  // Counted from where it starts, and from how it first faces.
    int firstHeading = -1;
    while (true) {
        if (!wall("Right")) {
            ask("turnRight");
            heading = (heading + 1) % 4;
        }
        while (wall("Front")) {
            ask("turnLeft");
            heading = (heading + 3) % 4;
        }
        if (x == 0 && y == 0 && heading == firstHeading) break;
        if (firstHeading < 0) firstHeading = heading;
        ask("moveForward");
        x += heading == 0 ? 1 : heading == 2 ? -1 : 0;
        y += heading == 1 ? 1 : heading == 3 ? -1 : 0;
    }
    std::cerr << "I am about to go round again, so I can find no way out.\n";
}
