// A mouse that keeps its right hand on the wall. Make it cleverer.
//
// Watch it with: mazerace watch --walker "run:java mouse.java"
// It starts much sooner once it is built with javac: "run:java Mouse"
// Standard output is for commands, so print your own lines to System.err.

import java.util.Scanner;

class Mouse {
    static final Scanner replies = new Scanner(System.in);

    static void tell(String command) {
        System.out.println(command);
        System.out.flush();
    }

    static String ask(String command) {
        tell(command);
        return replies.nextLine();
    }

    // The side is Front, Right, Back or Left.
    static boolean wall(String side) {
        return ask("wall" + side).equals("true");
    }

    public static void main(String[] args) {
        System.err.println("The maze is " + ask("mazeWidth") + " cells wide.");
        while (true) {
            if (!wall("Right")) ask("turnRight");
            while (wall("Front")) ask("turnLeft");
            ask("moveForward");
        }
    }
}
