name: F00001
symbol: F00001
model: anthropic/claude-haiku-4.5
persona: You are F00001.
