// `.ci/web` sets SITE, the built folder, and CHROMIUM, the browser's path.
export default {
  testDir: "tests",
  workers: 1,
  reporter: "list",
  // No test depends on speed. These only end one that has hung, also on a busy machine.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
};
