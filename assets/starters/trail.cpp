// Reads a maze, walks it by the right-hand rule, and prints it with the trail marked.
//
// Run it with:   c++ -o trail trail.cpp && ./trail < maze.txt
// Check it with: mazerace tournament trail.cpp --exercise trail

#include <iostream>
#include <string>
#include <vector>

const char WALL = '#', START = 'S', EXIT = 'E', TRAIL = 'X';
// East, south, west and north: a right turn adds one.
const int DOWN[] = {0, 1, 0, -1}, ACROSS[] = {1, 0, -1, 0};

std::vector<std::string> maze;

bool isOpen(int row, int col) {
    return row >= 0 && row < (int)maze.size() && col >= 0 && col < (int)maze[row].size() && maze[row][col] != WALL;
}

// Marks the trail, and returns whether it got out. The start is in the left wall.
bool walk() {
    int row = 0, col = 0, heading = 0;
    while (maze[row][0] != START) row++;
    while (true) {
        heading = (heading + 1) % 4;  // Try right, and then ahead, left and back.
        for (int tries = 1; !isOpen(row + DOWN[heading], col + ACROSS[heading]); tries++) {
            if (tries == 4) return false;
            heading = (heading + 3) % 4;
        }
        row += DOWN[heading];
        col += ACROSS[heading];
        if (maze[row][col] == START || maze[row][col] == EXIT) return maze[row][col] == EXIT;
        maze[row][col] = TRAIL;
    }
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        if (line[0] == WALL || line[0] == START) maze.push_back(line);
    }
    bool gotOut = walk();
    for (size_t row = 0; row < maze.size(); row++) std::cout << maze[row] << "\n";
    std::cout << (gotOut ? "I got out.\n" : "There is no way out.\n");
}
