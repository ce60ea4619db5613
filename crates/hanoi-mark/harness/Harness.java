// Compiled with a student's rewritten program.
package hanoi__harness;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.StringJoiner;
import java.util.stream.BaseStream;

public class Harness {
    public static final int WAY = Integer.parseInt(System.getenv("HANOI_WAY"));
    private static boolean hasBegun;

    public static int size() {
        return Integer.parseInt(System.getenv("HANOI_DISKS"));
    }

    /** Ends the program before a second demonstration. */
    public static <T> T once(T value) {
        if (hasBegun && WAY == 1) {
            System.exit(0);
        }
        hasBegun = true;
        return value;
    }

    /** Throws a checked exception from a method that declares none. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> void rethrow(Throwable error) throws T {
        throw (T) error;
    }

    /** Prints a separator, and then each returned move on a line. */
    public static void show(Object result) throws Exception {
        System.out.println("\036");
        System.out.println(result instanceof CharSequence ? result : joined(result, new StringJoiner("\n")));
    }

    private static String joined(Object items, StringJoiner all) throws Exception {
        if (items instanceof BaseStream || items instanceof Iterable) {
            java.util.Iterator<?> each =
                items instanceof Iterable ? ((Iterable<?>) items).iterator() : ((BaseStream<?, ?>) items).iterator();
            while (each.hasNext()) {
                all.add(text(each.next()));
            }
        }
        for (int at = 0; items != null && items.getClass().isArray() && at < Array.getLength(items); at++) {
            all.add(text(Array.get(items, at)));
        }
        return all.toString();
    }

    private static String text(Object move) throws Exception {
        if (move instanceof Iterable || (move != null && move.getClass().isArray())) {
            return joined(move, new StringJoiner(", ", "[", "]"));
        }
        if (move == null || move.getClass().getMethod("toString").getDeclaringClass() != Object.class) {
            return String.valueOf(move);
        }
        StringJoiner record = new StringJoiner(", ", "{", "}");
        for (Field field : move.getClass().getDeclaredFields()) {
            if (!field.isSynthetic() && !Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                record.add(field.getName().concat(": ").concat(String.valueOf(field.get(move))));
            }
        }
        return record.toString();
    }
}
