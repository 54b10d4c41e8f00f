// Reads a maze, walks it by the right-hand rule, and prints it with the trail marked.
//
// Run it with:   java trail.java < maze.txt
// Check it with: mazerace tournament trail.java --exercise trail

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

class Trail {
    static final char WALL = '#', START = 'S', EXIT = 'E', TRAIL = 'X';
    // East, south, west and north: a right turn adds one.
    static final int[] DOWN = {0, 1, 0, -1}, ACROSS = {1, 0, -1, 0};

    static final List<char[]> maze = new ArrayList<>();

    static boolean isOpen(int row, int col) {
        return row >= 0 && row < maze.size() && col >= 0 && col < maze.get(row).length && maze.get(row)[col] != WALL;
    }

    // Marks the trail, and returns whether it got out. The start is in the left wall.
    static boolean walk() {
        int row = 0, col = 0, heading = 0;
        while (maze.get(row)[0] != START) row++;
        while (true) {
            heading = (heading + 1) % 4;  // Try right, and then ahead, left and back.
            for (int tries = 1; !isOpen(row + DOWN[heading], col + ACROSS[heading]); tries++) {
                if (tries == 4) return false;
                heading = (heading + 3) % 4;
            }
            row += DOWN[heading];
            col += ACROSS[heading];
            char tile = maze.get(row)[col];
            if (tile == START || tile == EXIT) return tile == EXIT;
            maze.get(row)[col] = TRAIL;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.indexOf(WALL) == 0 || line.indexOf(START) == 0) maze.add(line.toCharArray());
        }
        boolean gotOut = walk();
        for (char[] line : maze) System.out.println(line);
        System.out.println(gotOut ? "I got out." : "There is no way out.");
    }
}
