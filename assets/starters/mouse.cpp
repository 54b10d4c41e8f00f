// A mouse that keeps its right hand on the wall. Make it cleverer.
//
// Build it with: c++ -o mouse mouse.cpp
// Watch it with: mazerace watch --walker run:./mouse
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
    while (true) {
        if (!wall("Right")) ask("turnRight");
        while (wall("Front")) ask("turnLeft");
        ask("moveForward");
    }
}
