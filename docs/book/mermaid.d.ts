// The part of the diagram library that diagrams.js uses. Its package comes with no types.
declare const mermaid: { initialize(settings: object): void; run(): Promise<void> };
