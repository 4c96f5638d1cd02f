import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Profiled by Pyroscope's Java agent. See agents.test.mjs for what it prints. */
public final class Busy {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Object LOCK = new Object();
    static long sum;
    static long waited;
    static byte[] kept;

    private Busy() {}

    static void busyWork(long until) {
        while (THREADS.getCurrentThreadCpuTime() < until) {
            for (int i = 0; i < 1_000_000; i++) {
                sum = sum * 31 + i;
            }
        }
    }

    static void allocate() {
        kept = new byte[4 << 20];
    }

    static void contend() {
        long start = System.nanoTime();
        synchronized (LOCK) {
            waited = System.nanoTime() - start;
            kept = null;
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        for (int round = 0; round < 240; round++) {
            long start = System.nanoTime();
            long used = THREADS.getCurrentThreadCpuTime();
            busyWork(used + 50_000_000);
            long busy = System.nanoTime() - start;
            used = THREADS.getCurrentThreadCpuTime() - used;

            allocate();
            Thread waiter = new Thread(Busy::contend);
            synchronized (LOCK) {
                waiter.start();
                Thread.sleep(Math.max(50, 500 - busy / 1_000_000));
            }
            waiter.join();
            System.out.println(used / 1e9 + " " + busy / 1e9 + " " + waited / 1e9);
        }
    }
}
