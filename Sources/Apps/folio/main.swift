import FolioCLI

await Program.main()
