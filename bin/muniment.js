#!/usr/bin/env node
import "../dist/muniment.js";
