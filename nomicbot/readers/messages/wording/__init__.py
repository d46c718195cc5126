"""The grammar of messages, in the notation of `nomicbot.english`. It knows a sentence's words, and not its place."""
