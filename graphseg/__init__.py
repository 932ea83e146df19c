"""Cut one document where its topic changes."""
