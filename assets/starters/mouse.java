// A mouse that keeps its right hand on the wall. Make it cleverer.
//
// Watch it with: mazerace watch --walker mouse.java
// Check it with: mazerace tournament mouse.java --rule right-hand
// Standard output is for commands, so print your own lines to System.err.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class Mouse {
    static final BufferedReader replies = new BufferedReader(new InputStreamReader(System.in));

    static void tell(String command) {
        System.out.println(command);
        System.out.flush();
    }

    static String ask(String command) {
        tell(command);
        try {
            String reply = replies.readLine();
            if (reply == null) System.exit(0);
            return reply;
        } catch (IOException error) {
            throw new RuntimeException(error);
        }
    }

    // The side is Front, Right, Back or Left.
    static boolean wall(String side) {
        return ask("wall" + side).equals("true");
    }

    public static void main(String[] args) {
        System.err.println("The maze is " + ask("mazeWidth") + " cells wide.");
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
        System.err.println("I am about to go round again, so I can find no way out.");
    }
}
