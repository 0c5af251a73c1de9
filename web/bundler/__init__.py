"""The steps behind build.py: from Python source to a site and one offline file."""
